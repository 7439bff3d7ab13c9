triggers:
  - id: Arrive
    kind: area_enter
    volume: shrine
    sequence: Blessing
    consume: true

sequences:
  Blessing:
    length: 5s
    blend: 0.5s
    tracks:
      - camera:
          - {at: 0s, look: shrine, zoom: 1.5}
          - {at: 4s, look: shrine, zoom: 2.5}
      - property: hero.position
        keys:
          - {at: 2s, value: [400, 100], ease: in_out_sine}
      - subtitles:
          - {at: 1s, for: 3s, who: The shrine, text: You came back.}
      - audio:
          - {at: 2s, clip: chime}
      - events:
          - at: 2s
            do:
              set: {blessed: true}
