"""duipai: stress testing and differential testing of programs."""
