# The Dark Hour, from the title to the last card.
start: [hall, Story, Guide, Score]

variables:
  # The game shows these.
  card: ""          # large words over the picture
  caption: ""       # and smaller ones under them
  objective: ""
  show_controls: true
  rain: 1.0
  daylight: 0.0

  # The game sets this.
  has_save: false

  # What Wren has done and learnt.
  arrived: false
  needs_oil: false
  needs_key: false
  has_key: false
  has_oil: false
  saw_it_spit: false
  heard_pip: false
  read_ledger: false
  verdict: ""       # truth, doubt, blame or duty

events:
  GameplayEvent.Cinematic.CouncilIntro: {}

trees:
  Story:
    do:
      - run: Title
      - play: Seq.Prologue
      - wait_for:
          event: Sequence.Finished
          when: event.name == 'Seq.Composition.CouncilTrial'
      - play: Seq.Epilogue
      - run: TheEnd

  Title:
    do:
      - set:
          card: The Dark Hour
          caption: A hearing before the Council of Saltmere
      - launch: Seq.Harbour
      - ask:
          options:
            - text: Continue
              when: has_save
              do: {continue_game: {}}
            - text: Begin
            - text: Watch a playthrough
              do: {watch: {}}
      - stop: Seq.Harbour
      - set: {card: "", caption: ""}

  TheEnd:
    do:
      - set:
          card: ${choose('EndingName')}
          caption: One of four endings
      - launch: Seq.Harbour
      - ask:
          options:
            - text: Play again
              do: {restart: {}}
            - text: Watch a playthrough
              do: {watch: {}}

  Guide:
    do:
      while: true
      do:
        - wait_until: objective != choose('Objective')
        - set:
            objective: ${choose('Objective')}

choosers:
  Objective:
    - when: verdict != ''
      value: ""
    - when: tagged(hero, 'Cinematic.Council.AccessGranted') or tagged('Cinematic.Council.AccessGranted')
      value: Open the Council's door, when you are ready
    - when: not arrived
      value: Go in out of the rain
    - when: count_tagged('Lit') == 3
      value: Ask the clerk for his seal
    - when: has_oil and not saw_it_spit
      value: Fill the dry lamp by the clerk's desk
    - when: has_key and not has_oil
      value: Draw oil in the store, to the east
    - when: needs_key and not has_key
      value: Ask the sergeant for the key to the casks
    - when: needs_oil and not has_oil
      value: Find oil in the store, to the east
    - when: count_tagged('Lit') == 2
      value: Light the last lamp
    - when: count_tagged('Lit') == 1
      value: Light two more lamps
    - value: Light the three lamps
