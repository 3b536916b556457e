from draws.conftest import hook_library, native_generator, python_generator

__all__ = ["hook_library", "native_generator", "python_generator"]
