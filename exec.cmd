@rem npm scripts begin with "exec" so that signals reach Node.js and not a shell. On Windows, this stands in for it.
@%*
