"""The churn for most of a minute, so that tables are compacted and grown, and garbage is collected."""

from benchmarks.scene import Scene
from benchmarks.scenes import churn

SCENE = Scene("the same for 3,000 ticks", churn.ours, 100_000, ticks=3000, most_hitch=3)
