"""The addresses that an LMS calls, under /lti."""
