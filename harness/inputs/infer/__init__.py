"""Works out a format from example inputs.

`inference` finds layouts, `profile` describes their fields and `rules` proposes what they may promise. On
those stand `traits`, which tells ordinary inputs from unusual ones, and `choosing.infer`, which gives
declarations.
"""
