"""Small games for the bots."""

WALKER = """
[[entity]]
tags = ["hero"]
Position = { x = 100, y = 300 }
Collider = { box = [20, 20] }
Character = {}
Steering = { speed = 300 }
Bounds = { mode = "clamp" }
"""

# The third press of the button, once the hero has walked some way, divides by zero.
DIVIDES = f"""
title = "<b>Tom & Jerry</b>"
start = "title"
[vars]
score = 0
[scene.title]
entity = [{{ Menu = {{ items = ["Quit", "Play"] }} }}]
rule = [{{ on = "play", do = {{ switch = "main" }} }}, {{ on = "quit", do = {{ quit = true }} }}]
[scene."<i>secret"]
{WALKER}
[[rule]]
on = "input"
input = "key.x"
tag = "hero"
if = "hero.x > 250"
do = [{{ set = "score", to = "score + 1" }}, {{ set = "hero.y", to = "100 + 1 / (3 - score)" }}]
[[rule]]
on = "input"
input = "key.y"
if = "score < 0"
do = {{ switch = "<i>secret" }}
"""
