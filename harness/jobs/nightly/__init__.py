"""The unattended loop over many targets, and what it remembers from night to night."""
