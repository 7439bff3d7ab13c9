enums:
  Mood: [calm, angry]
