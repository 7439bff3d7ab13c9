# What the game's Go code adds, so that the command line can check and test these scripts without it.
actions:
  sound:
    fields: {clip: text}
  emote:
    fields: {who: entity, mark: text}
  watch: {}
  restart: {}
  continue_game: {}

tracks:
  lightning: {strength: float}
