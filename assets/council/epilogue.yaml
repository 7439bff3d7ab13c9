# The morning after, four ways.
sequences:
  Seq.Epilogue:
    length: 16s
    tracks:
      - events:
          - at: 0s
            do:
              - teleport: {entity: hero, to: [108, 570]}
              - set: {rain: 0, hero.pose: face_up, hero.glow: 0, beacon.alpha: 1, beam.alpha: 1}
              - launch: Seq.Sweep
              - if: verdict == 'truth' or verdict == 'doubt'
                then:
                  - teleport: {entity: pip, to: [126, 571]}
                  - set: {pip.pose: face_up}
      - fade:
          - {at: 0s, value: 1}
          - {at: 2s, value: 0}
      - camera:
          - {at: 0s, look: [128, 545], zoom: 2}
          - {at: 3s, look: [130, 542]}
          - {at: 15s, look: [240, 480], zoom: 1, ease: in_out_sine}
      - property: dawn.alpha
        keys:
          - {at: 1s, value: 0.1}
          - {at: 12s, value: 1, ease: in_out_sine}
      - property: daylight
        keys:
          - {at: 1s, value: 0.1}
          - {at: 12s, value: 1, ease: in_out_sine}
      - subtitles:
          - at: 2s
            for: 6s
            text: ${choose('Morning')}
            id: seq_epilogue_d7279b
          - at: 8.6s
            for: 6.5s
            text: ${choose('Afterwards')}
            id: seq_epilogue_eb6e96

  Seq.Sweep:
    ambient: true
    loop: ping_pong
    length: 4s
    tracks:
      - property: beam.stretch
        keys:
          - {at: 0s, value: 1}
          - {at: 4s, value: -1, ease: in_out_sine}

choosers:
  Morning:
    - when: verdict == 'truth'
      value: There are a hundred and twelve steps in the Saltmere light. Pip counted them aloud for the Councillor, all thirty times.
    - when: verdict == 'doubt'
      value: The inquiry met twice, had lunch, and found nothing.
    - when: verdict == 'blame'
      value: The cart left at six. Pip waved, which Wren had not been ready for.
    - value: Wren took a room on the quay, with one window. It faces the right way.

  Afterwards:
    - when: verdict == 'truth'
      value: The light has not gone out since. Both its keepers sleep soundly, in turns.
    - when: verdict == 'doubt'
      value: The light burns on a keeper's wages now. Wren and Pip eat a good deal of turnip, and no ship has been lost.
    - when: verdict == 'blame'
      value: The light still spits on stormy nights. There is nobody to take the second watch.
    - value: Every dusk the light comes on, and dips once. That is Pip, saying good night.

  EndingName:
    - when: verdict == 'truth'
      value: Honest Oil
    - when: verdict == 'doubt'
      value: Not Proven
    - when: verdict == 'blame'
      value: The Second Watch
    - value: The Keeper's Answer
