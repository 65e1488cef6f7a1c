"""A Ray cluster on loopback that reaches nothing else. It prints its address, and ends with its input."""

import os
import sys

os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # on any system: use loopback, and look up no address
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_worker_niceness"] = "0"  # noqa: SIM112 - or other tests would starve its workers

import ray
from ray._private.node import Node

# Even with the dashboard and the statistics off, this process asks the clouds' metadata servers where it is.
assert callable(Node.start_api_server)
Node.start_api_server = lambda *arguments, **options: None

# With no accelerators, none is asked about either.
cluster = ray.init(
    "local",
    num_cpus=2,
    num_gpus=0,
    resources={"TPU": 0},
    include_dashboard=False,
    object_store_memory=80 * 2**20,
    logging_level="error",
    _node_ip_address="127.0.0.1",
    _temp_dir=sys.argv[1],
)
print(cluster.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()
