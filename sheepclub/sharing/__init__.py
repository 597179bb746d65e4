"""Link previews, and summaries to copy into a group chat."""
