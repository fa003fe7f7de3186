"""LTI 1.3: registering an LMS, coming in from it, and sending marks back."""
