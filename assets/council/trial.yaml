# The trial is cut together from six scenes. What Wren may say in it is in plea.yarn.
sequences:
  Seq.Composition.CouncilTrial:
    length: 39s
    blend: {in: 0.8s}
    roles: {accused: instigator}
    tracks:
      - sequences:
          - {at: 0s, play: Seq.Trial.Doors, with: {who: accused}}
          - {at: 4s, play: Seq.Trial.Procession, with: {who: accused}}
          - {at: 11s, play: Seq.Trial.Charge}
          - {at: 19s, play: Seq.Trial.Wreck}
          - {at: 31s, play: Seq.Trial.Plea}
          - {at: 33s, play: Seq.Trial.Verdict}
      - fade:
          - {at: 3s, value: 0}
          - {at: 3.9s, value: 1}
          - {at: 4.2s, value: 1}
          - {at: 5.2s, value: 0}
          - {at: 18.3s, value: 0}
          - {at: 19s, value: 1}
          - {at: 19.7s, value: 0}
          - {at: 30.2s, value: 0}
          - {at: 31s, value: 1}
          - {at: 31.7s, value: 0}
          - {at: 37.5s, value: 0}
          - {at: 39s, value: 1}

  Seq.Trial.Doors:
    length: 4s
    roles: {who: required, door: Interactable.CouncilDoor}
    tracks:
      - camera:
          - {at: 0s, look: [720, 440], zoom: 1.5}
          - {at: 4s, look: [720, 426], zoom: 2.2, ease: in_sine}
      - audio:
          - {at: 0.5s, clip: door}
      - animation:
          - {at: 0.5s, for: 1.3s, role: door, clip: opening}
          - {at: 1.8s, for: 2.2s, role: door, clip: open}
          - {at: 0.7s, for: 1.3s, role: who, clip: face_up}
      - property: door.glow
        end: restore
        keys:
          - {at: 0.5s, value: 0}
          - {at: 1.8s, value: 1}
      - property: who.position
        keys:
          - {at: 0.6s, value: [720, 474]}
          - {at: 2s, value: [720, 474]}
          - {at: 3.6s, value: [720, 440]}
      - events:
          - at: 1.8s
            do: {disable: door}

  Seq.Trial.Procession:
    length: 7s
    roles: {who: required}
    tracks:
      - events:
          - at: 0s
            do:
              each: {tagged: Chamber}
              as: candles
              do:
                set: {candles.glow: 1.0}
          # The game turns her the way that she walks, but after a skip it has not seen her walk.
          - at: 4.6s
            do:
              set: {who.pose: face_up}
      - property: who.position
        keys:
          - {at: 0s, value: [720, 342]}
          - {at: 0.8s, value: [720, 342]}
          - {at: 4.6s, value: [720, 228]}
      - camera:
          - {at: 0s, look: [720, 280], zoom: 1.6}
          - {at: 5s, look: [720, 178], zoom: 1.15, ease: in_out_sine}
      - animation:
          - {at: 4.9s, for: 1.2s, role: who, clip: bow}
      - sequences:
          - {at: 6s, play: Seq.Gavel, speed: 2}
          - {at: 6.5s, play: Seq.Gavel, speed: 2}

  Seq.Trial.Charge:
    length: 8s
    tracks:
      - camera:
          - {at: 0s, look: [720, 144], zoom: 2.4}
          - {at: 4s, zoom: 2.6}
          - {at: 4.6s, look: [764, 144], ease: in_out_cubic}
      - animation:
          - {at: 0s, for: 4s, role: speaker, clip: talk, loop: true}
          - {at: 4.2s, for: 3.8s, role: vane, clip: raise, loop: true}
      - subtitles:
          - at: 0.2s
            for: 3.8s
            who: The Speaker
            text: This Council is awake, against its wishes. The charge, Councillor Vane.
            id: seq_trial_charge_cf7c82
          - at: 4.3s
            for: 3.5s
            who: Councillor Vane
            text: Picture it, colleagues. Tuesday. Midnight. Weather.
            id: seq_trial_charge_394ae5

  Seq.Trial.Wreck:
    length: 12s
    roles:
      ship: {spawn: Ship, at: [310, 514]}
    tracks:
      - camera:
          - {at: 0s, look: [190, 466], zoom: 1.5}
          - {at: 7.4s, look: [160, 466], zoom: 1.6, shake: 0, ease: in_out_sine}
          - {at: 7.5s, shake: 5}
          - {at: 9s, shake: 0}
      - property: ship.position
        keys:
          - {at: 7.5s, value: [180, 506]}
          - {at: 9s, value: [176, 510], ease: out_cubic}
      - property: ship.rotation
        keys:
          - {at: 2s, value: -5, ease: in_out_sine}
          - {at: 4s, value: 5, ease: in_out_sine}
          - {at: 7.5s, value: -4, ease: in_out_sine}
          - {at: 9s, value: 24, ease: out_bounce}
      - property: beacon.alpha
        keys:
          - {at: 0s, value: 1}
          - {at: 3s, value: 1}
          - {at: 4.5s, value: 0, ease: in_bounce}
      - property: beam.alpha
        keys:
          - {at: 0s, value: 1}
          - {at: 3s, value: 1}
          - {at: 4.5s, value: 0, ease: in_bounce}
      - lightning:
          - {at: 7.4s, for: 0.9s, strength: 1}
      - audio:
          - {at: 0s, for: 12s, clip: rain, loop: true, fade_in: 0.7s, fade_out: 1s}
          - {at: 3.2s, clip: spit, volume: 0.5}
          - {at: 7.4s, clip: thunder}
      - subtitles:
          - at: 0.6s
            for: 3.4s
            who: Councillor Vane
            text: The Marigold comes home with our winter grain, trusting to the light.
            id: seq_trial_wreck_9038a6
          - at: 4.6s
            for: 2.4s
            who: Councillor Vane
            text: And there is no light.
            id: seq_trial_wreck_4d99a4
          - at: 8.4s
            for: 3.3s
            who: Councillor Vane
            text: Nobody drowned. But the barley, colleagues. The barley.
            id: seq_trial_wreck_1668a3

  Seq.Trial.Plea:
    length: 2s
    tracks:
      - camera:
          - {at: 0s, look: [720, 196], zoom: 1.15}
      - events:
          - at: 1s
            hold: true
            do: {run: Plea}

  Seq.Trial.Verdict:
    length: 6s
    tracks:
      - camera:
          - {at: 0s, look: [720, 196], zoom: 1.15}
          - {at: 1.2s, look: [720, 156], zoom: 2.2, ease: in_out_cubic}
          - {at: 2.6s, zoom: 2.2}
          - {at: 6s, look: [720, 100], zoom: 1.3, ease: in_out_sine}
      - events:
          - at: 1.4s
            hold: true
            do: {run: Sentence}
      - sequences:
          - {at: 1.6s, play: Seq.Gavel, with: {who: speaker}}

  Seq.Gavel:
    length: 1s
    roles: {who: speaker}
    tracks:
      - animation:
          - {at: 0s, for: 0.9s, role: who, clip: strike}
      - audio:
          - {at: 0.25s, clip: gavel}
