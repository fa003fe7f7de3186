"""What each REST call takes and gives."""
