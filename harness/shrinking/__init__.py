"""From a failing input to a small one."""
