# What the game's Go code adds, so that the command line can check and test these scripts without it.
actions:
  sound:
    fields: {clip: text}
  emote:
    fields: {who: entity, mark: text}
  watch: {}
  restart: {}
  continue_game: {}

functions:
  # Whether Wren is near enough to be answered. stagecraft explore does not model exact positions, so a distance() in a
  # script would leave it guessing. It tries each of a function's values, which covers wherever she may stand.
  within_earshot: {params: [entity], returns: bool, value: true, values: [true, false]}

tracks:
  lightning: {strength: float}
