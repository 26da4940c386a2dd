"""The search, as inline functions. Each .pxd names what it takes from the others, and _kernel compiles them as one."""
