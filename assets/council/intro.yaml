# The cutscenes before the trial.
sequences:
  # The view behind the title and the last card.
  Seq.Harbour:
    ambient: true
    loop: true
    length: 9s
    tracks:
      - camera:
          - {at: 0s, look: [240, 480]}
      - lightning:
          - {at: 3s, for: 0.6s, strength: 0.5}

  Seq.Prologue:
    length: 13s
    blend: {out: 1s}
    tracks:
      - camera:
          - {at: 0s, look: [240, 480], zoom: 1}
          - {at: 5s, look: [150, 456], zoom: 1.7, ease: in_out_sine}
          - {at: 8s, look: [150, 460]}
          - {at: 11.5s, look: [165, 570], zoom: 1.5, ease: in_out_sine}
      - subtitles:
          - at: 0.4s
            for: 3.8s
            text: For two hundred years the Saltmere light never once went out.
            id: seq_prologue_8ede86
          - at: 4.6s
            for: 3.6s
            text: Three nights ago it went out for an hour.
            id: seq_prologue_7384a5
          - at: 9s
            for: 3.8s
            text: Tonight the Council would like a word with its keeper.
            id: seq_prologue_87a848
      - animation:
          - {at: 0s, for: 11.5s, role: hero, clip: face_up, loop: true}
      - lightning:
          - {at: 7s, for: 0.8s, strength: 0.9}
      - audio:
          - {at: 7.3s, clip: thunder}

  Seq.DataModel.CouncilIntro:
    length: 18s
    blend: {in: 0.8s, out: 1s}
    roles: {keeper: instigator}
    tracks:
      - property: keeper.position
        keys:
          - {at: 1s, value: [572, 576]}
      - camera:
          - {at: 0s, look: [720, 510], zoom: 1.05}
          - {at: 1.4s, shake: 0}
          - {at: 1.6s, shake: 3}
          - {at: 2.6s, shake: 0}
          - {at: 4s, look: [720, 510]}
          - {at: 4.1s, look: [850, 490], zoom: 2, ease: step}
          - {at: 8.5s, look: [862, 486]}
          - {at: 10.5s, look: [720, 440], zoom: 1.6, ease: in_out_cubic}
          - {at: 13s, look: [720, 444]}
          - {at: 15.5s, look: [720, 505], zoom: 1.05, ease: in_out_sine}
      - lightning:
          - {at: 1.4s, for: 0.7s, strength: 1}
      - audio:
          - {at: 1.4s, clip: thunder}
      - animation:
          - {at: 0.3s, for: 1.5s, role: odo, clip: raise, loop: true}
          - {at: 1.8s, for: 2.3s, role: odo, clip: slump}
          - {at: 4.1s, for: 13s, role: odo, clip: talk, loop: true}
      - subtitles:
          - at: 0.2s
            for: 1.5s
            who: Clerk Odo
            text: Shut the door, the wind will—
            id: seq_datamodel_councilintro_b59bed
          - at: 4.2s
            for: 4.2s
            who: Clerk Odo
            text: Keeper Halloway. That makes four lights you have put out this week.
            id: seq_datamodel_councilintro_21563d
          - at: 9s
            for: 4s
            who: Clerk Odo
            text: The Council is through there. Nobody goes in without my seal.
            id: seq_datamodel_councilintro_e167e1
          - at: 13.4s
            for: 4.4s
            who: Clerk Odo
            text: And I do not seal what I cannot see. I am told you know about lamps.
            id: seq_datamodel_councilintro_64e20b
      - events:
          - at: 1.7s
            do:
              - emit: Gust
              - set: {arrived: true, show_controls: false}
          - at: 2.4s
            cosmetic: true
            do:
              emote: {who: pip, mark: alarm}

  # The bell's short cut. It changes nothing, so a replay loses nothing by refusing it.
  Seq.CouncilIntro.Abbreviated:
    length: 7s
    blend: {in: 0.6s, out: 0.8s}
    tracks:
      - camera:
          - {at: 0s, look: [720, 440], zoom: 1.6}
          - {at: 3.2s, look: [720, 444]}
          - {at: 4s, look: [862, 486], zoom: 2, ease: in_out_cubic}
      - animation:
          - {at: 3.5s, for: 3.5s, role: odo, clip: slump}
      - subtitles:
          - at: 0.4s
            for: 3s
            who: A voice behind the door
            text: Wren Halloway, to answer for one hour of darkness!
            id: seq_councilintro_abbreviated_7ee2aa
          - at: 3.9s
            for: 3s
            who: Clerk Odo
            text: He has to say it whenever that rings. Please.
            id: seq_councilintro_abbreviated_db764c
