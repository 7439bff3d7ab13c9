# Run these with: stagecraft test assets/council
# Each begins by choosing Begin at the title and skipping the prologue.
scenarios:
  the intro plays once, and puts the lamps out:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - expect: count_tagged('Lit') == 3 and not input_locked()
    - teleport: {entity: hero, to: [540, 578]}
    - tick: 1
    - expect: running('Seq.DataModel.CouncilIntro')
    - skip: true
    - tick: 1
    - expect: count_tagged('Lit') == 0 and in_state('Hearing', 'Lamps')
    - teleport: {entity: hero, to: [400, 580]}
    - tick: 1
    - teleport: {entity: hero, to: [540, 578]}
    - tick: 1
    - expect: not input_locked()

  the door refuses without the seal:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: [540, 578]}
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - expect: input_locked() and not running('Seq.Composition.CouncilTrial')
    - answer: 1
    - tick: 1
    - expect: not input_locked()

  the door accepts a seal that the game holds:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - tag: Cinematic.Council.AccessGranted
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - expect: running('Seq.Composition.CouncilTrial') and in_state('Hearing', 'Door')
    # With no refusal waiting for an answer, a skip comes to the Speaker's question.
    - skip: true
    - tick: 1
    - expect_line: One hour, Keeper. Whose fault was it?
    - advance: true
    - answer: 1
    - tick: 1
    - expect: verdict == 'duty'

  Wren faces the Council after a skip:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - set: {saw_it_spit: true}
    - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - expect: running('Plea') and hero.pose == 'face_up'
    - advance: true
    - answer: 2
    - tick: 1
    - skip: true
    - tick: 1
    - expect: running('Proof') and hero.pose == 'face_up'

  three lamps earn the seal:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: [540, 578]}
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: [634, 490]}
    - interact: hero
    - tick: 1
    - teleport: {entity: hero, to: [774, 490]}
    - interact: hero
    - tick: 1
    - teleport: {entity: hero, to: [794, 534]}
    - interact: hero
    - tick: 1
    - answer: 1
    - tick: 1
    - expect: count_tagged('Lit') == 2 and in_state('DryLamp', 'Store')
    - teleport: {entity: hero, to: [1076, 540]}
    - interact: hero
    - tick: 1
    - answer: 1
    - tick: 1
    - expect: in_state('DryLamp', 'Key')
    - teleport: {entity: hero, to: "position(bram) + vec(0, 24)"}
    - interact: hero
    - tick: 1
    - answer: 1
    - tick: 1
    - answer: 1
    - tick: 1
    - answer: 1
    - tick: 1
    - teleport: {entity: hero, to: [1076, 540]}
    - interact: hero
    - tick: 1
    - answer: 1
    - tick: 1
    - teleport: {entity: hero, to: [828, 540]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - expect: quest('DryLamp') == 'done' and in_state('Hearing', 'Clerk')
    - teleport: {entity: hero, to: [884, 514]}
    - interact: hero
    - tick: 1
    - answer: 1
    - tick: 1
    - answer: 1
    - tick: 1
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - expect: running('Seq.Composition.CouncilTrial')

  the bell plays the short cut, but not in a replay:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: [540, 578]}
    - tick: 1
    - skip: true
    - tick: 1
    - replay: true
    - teleport: {entity: hero, to: [606, 552]}
    - interact: hero
    - tick: 1
    - expect_diagnostic: replay-unsafe
    - expect: not input_locked()
    - replay: false
    - tick: 2s
    - interact: hero
    - tick: 1
    - expect: running('Seq.CouncilIntro.Abbreviated')

  a bumped sergeant answers once, when he is up:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - teleport: {entity: hero, to: "position(bram) + vec(0, 20)"}
    - push: {entity: hero, velocity: [0, -84]}
    - tick: 10
    - expect: in_state(bram, 'Sergeant', 'Stunned')
    - teleport: {entity: hero, to: "position(bram) + vec(0, 24)"}
    - interact: hero
    - tick: 1
    - interact: hero
    - tick: 2s
    - expect: not input_locked()
    - tick: 1s
    - expect: in_state(bram, 'Sergeant', 'Talking')
    - answer: 1
    - tick: 1
    - expect: in_state(bram, 'Sergeant', 'Patrol') and not input_locked()

  a footstep leaves a print that dries:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - emit: {event: Animation.Marker, to: hero, data: {name: left}}
    - tick: 2
    - expect: count_tagged('Footprint') == 1
    - tick: 6s
    - expect: count_tagged('Footprint') == 0

  the lantern has a shutter:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - press: Lantern
    - tick: 1
    - expect: hero.glow == 0.2
    - press: Lantern
    - tick: 1
    - expect: hero.glow == 0.7

  taking the blame costs her the light:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - expect: verdict == 'duty'
    - skip: true
    - tick: 1
    - expect: card == "The Keeper's Answer"

  blaming Pip costs her Pip:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - set: {heard_pip: true}
    - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 2
    - tick: 1
    - skip: true
    - tick: 1
    - expect: verdict == 'blame'
    - skip: true
    - tick: 1
    - expect: card == "The Second Watch"

  the flask alone proves too little:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - set: {saw_it_spit: true}
    - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 2
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - expect: verdict == 'doubt'
    - skip: true
    - tick: 1
    - expect: card == "Not Proven"

  the flask and the ledger convict Vane:
    - tick: 1
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - set: {saw_it_spit: true, read_ledger: true}
    - tag: {entity: hero, tag: Cinematic.Council.AccessGranted}
    - teleport: {entity: hero, to: [720, 468]}
    - interact: hero
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 2
    - tick: 1
    - skip: true
    - tick: 1
    - advance: true
    - answer: 1
    - tick: 1
    - skip: true
    - tick: 1
    - expect: verdict == 'truth' and quest('Hearing') == 'done'
    - skip: true
    - tick: 1
    - expect: card == "Honest Oil"

  the title offers Continue once the game has found a save:
    - tick: 1
    - stop: Story
    - stop: Seq.Harbour
    - set: {has_save: true}
    - launch: Story
    - tick: 2
    - expect_line: {options: [Continue, Begin, Watch a playthrough]}

  the title is in German too:
    - tick: 1
    - language: de
    - expect_line: {options: [Beginnen, Einen Durchlauf ansehen]}
