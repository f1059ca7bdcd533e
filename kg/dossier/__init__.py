"""An entity's dossier: what it is, its relations, its main events and its documents."""
