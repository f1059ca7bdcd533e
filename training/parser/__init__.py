"""Train the default parser on sentences that a large model has labelled."""
