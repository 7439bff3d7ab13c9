# The pause menu. It runs on a stage of its own, so it works while the story's stage is paused, and is in no save.
actions:
  close_menu: {}
  save_game: {}
  load_game: {}
  toggle_sound: {}
  next_language: {}
  open_editor: {}

variables:
  # The game sets these.
  can_save: false
  has_save: false
  has_mouse: false
  muted: false

# While the menu is open, the game starts this again after each choice.
trees:
  Menu:
    do:
      ask:
        options:
          - text: Resume
            id: resume
            do: {close_menu: {}}
          - text: Save
            id: save
            when: can_save
            do: {save_game: {}}
          - text: Load
            id: load
            when: has_save
            do: {load_game: {}}
          - text: "Language: English"
            id: language
            note: Name your own language, in that language.
            do: {next_language: {}}
          - text: Turn the sound on
            id: sound_on
            when: muted
            do: {toggle_sound: {}}
          - text: Turn the sound off
            id: sound_off
            when: not muted
            do: {toggle_sound: {}}
          - text: Open the editor
            id: editor
            when: has_mouse
            do: {open_editor: {}}

# No script chooses among these. They are the words that the game's Go code draws, listed to be exported for translation.
choosers:
  Notices:
    - value: Paused
    - value: Saved
    - value: Loaded
    - value: Reloaded
    - value: Nothing is saved yet
    - value: There is nothing to save yet
    - value: Sound on
    - value: Sound off
    - value: Playthrough. Press anything to leave

  Controls:
    - value: Drag
    - value: Stick
    - value: Hold
    - value: Hold %s
    - value: Walk
    - value: Talk and use
    - value: Lantern
    - value: Journal
    - value: Skip
    - value: Pause, language
    - value: Mute
    - value: Save, load
    - value: Editor
    - value: Tap the objective

scenarios:
  it offers what the game allows:
    - set: {can_save: true, has_save: true, has_mouse: true, muted: true}
    - launch: Menu
    - expect_line: {options: [Resume, Save, Load, "Language: English", Turn the sound on, Open the editor]}
    - language: de
    - expect_line: {options: [Weiterspielen, Speichern, Laden, "Sprache: Deutsch", Ton einschalten, Editor öffnen]}
