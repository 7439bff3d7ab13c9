# The music follows the story, and nothing in the story has to know.
machines:
  Score:
    start: Outside
    states:
      Outside:
        run: {play: Music.Storm}
        on:
          Sequence.Started:
            when: event.name == 'Seq.DataModel.CouncilIntro'
            to: Waiting
      Waiting:
        run: {play: Music.Waiting}
        on:
          Sequence.Started:
            when: event.name == 'Seq.Composition.CouncilTrial'
            to: Trial
      Trial:
        run: {play: Music.Trial}
        on:
          Sequence.Started:
            when: event.name == 'Seq.Epilogue'
            to: Morning
      Morning:
        run: {play: Music.Morning}

sequences:
  Music.Storm:
    ambient: true
    loop: true
    length: 1h
    tracks:
      - audio:
          - {at: 0s, clip: rain, loop: true, volume: 0.4, fade_in: 1s}
          - {at: 1s, clip: waiting, loop: true, volume: 0.55}

  Music.Waiting:
    ambient: true
    loop: true
    length: 1h
    tracks:
      - audio:
          - {at: 0s, clip: rain, loop: true, volume: 0.08}
          - {at: 8s, clip: waiting, loop: true, volume: 0.55, fade_in: 4s}

  Music.Trial:
    ambient: true
    loop: true
    length: 1h
    tracks:
      - audio:
          - {at: 2s, clip: trial, loop: true, volume: 0.6, fade_in: 2s}

  Music.Morning:
    ambient: true
    loop: true
    length: 1h
    tracks:
      - audio:
          - {at: 0.5s, clip: morning, loop: true, volume: 0.7, fade_in: 2s}
