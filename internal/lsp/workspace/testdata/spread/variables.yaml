variables:
  temper: {type: Mood, value: calm}
