"""The judge that needs no key: a small trained model, and rules that fill in the verdict."""
