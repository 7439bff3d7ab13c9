# The Dark Hour, from the title to the last card.
start: [hall, Story, Hearing, Score]

variables:
  # The game shows these. Their texts come from choosers, so that they are exported for translation.
  card: ""          # large words over the picture
  caption: ""       # and smaller ones under them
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
          card: ${choose('GameName')}
          caption: ${choose('Caption')}
      - launch: Seq.Harbour
      - ask:
          options:
            - text: Continue
              id: title_9c77fc
              when: has_save
              do: {continue_game: {}}
            - text: Begin
              id: title_6c6991
            - text: Watch a playthrough
              id: title_520e5f
              do: {watch: {}}
      - stop: Seq.Harbour
      - set: {card: "", caption: ""}

  TheEnd:
    do:
      - set:
          card: ${choose('EndingName')}
          caption: ${choose('Caption')}
      - launch: Seq.Harbour
      - ask:
          options:
            - text: Play again
              id: theend_fd3328
              do: {restart: {}}
            - text: Watch a playthrough
              id: theend_26ae3b
              do: {watch: {}}

choosers:
  GameName:
    - value: The Dark Hour

  Caption:
    - when: verdict == ''
      value: A hearing before the Council of Saltmere
    - value: One of four endings
