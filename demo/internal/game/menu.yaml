# The pause menu. It runs on a stage of its own, so it works while the story's stage is paused, and is in no save.
variables:
  # The game sets these.
  can_save: false
  has_save: false
  muted: false

# While the menu is open, the game starts this again after each choice.
trees:
  Menu:
    do:
      ask:
        options:
          - text: Resume
            do: {close_menu: {}}
          - text: Save
            when: can_save
            do: {save_game: {}}
          - text: Load
            when: has_save
            do: {load_game: {}}
          - text: "${muted ? 'Turn the sound on' : 'Turn the sound off'}"
            do: {toggle_sound: {}}
