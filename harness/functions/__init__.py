"""LeetCode's `class Solution` files: their signatures, their drivers, and the format of their inputs."""
