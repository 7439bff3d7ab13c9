entities:
  hero: {external: true, tags: [Player]}
  shrine: {at: [440, 240], volume: {circle: 60}}
triggers:
  - id: Arrive
    kind: area_enter
    volume: shrine
    sequence: Welcome
sequences:
  Welcome:
    blend: 0.5s
    tracks:
      - camera:
          - {at: 0s, look: shrine, zoom: 2}
      - subtitles:
          - {at: 0.5s, for: 3s, who: The shrine, text: You came back.}
