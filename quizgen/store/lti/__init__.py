"""The tables behind LTI."""
