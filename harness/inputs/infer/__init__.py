"""Works out a format from example inputs."""
