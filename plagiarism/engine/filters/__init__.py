"""Is this whole document a translation of that one? After Penko and Gafar Abdula."""
