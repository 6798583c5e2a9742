"""What spans floors: travel, the artifact registry, uniques and death."""
