"""What differs between operating systems. `windows` and `unix` give the same names.

Call these as `system.name(...)`, so that a test can stand in for what its machine lacks.
"""

import sys

if sys.platform == "win32":
    from sayso.system.windows import *  # noqa: F403
else:
    from sayso.system.unix import *  # noqa: F403
