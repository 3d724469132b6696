"""The adventure cards."""
