# Pull the lever, and the gate opens. The vault behind it plays a cutscene.
entities:
  hero: {external: true, tags: [Player]}
  lever: {at: [200, 120], interactable: {prompt: Pull}, scripts: [Lever]}
  gate: {at: [360, 240], shape: {box: [16, 480]}, body: static}
  vault: {at: [520, 240], volume: {circle: 50, tag: Player}}
trees:
  Lever:
    do:
      - wait_for: Interact
      - disable: lever
      - despawn: gate
triggers:
  - {id: Found, kind: area_enter, volume: vault, sequence: Found}
sequences:
  Found:
    blend: 0.5s
    tracks:
      - camera:
          - {at: 0s, look: vault, zoom: 2}
      - subtitles:
          - {at: 0.5s, for: 3s, who: The vault, text: "Empty, of course."}
