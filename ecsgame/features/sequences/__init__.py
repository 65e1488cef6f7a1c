"""Steps that run one after another, with waits between them: waves and cutscenes."""
