version: "2"

run:
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: indent-error-flow
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
    depguard:
      rules:
        safe:
          deny:
            - pkg: unsafe
              desc: the project uses no unsafe
        headless:
          files: ["$all", "!**/plugin/view/**", "!**/plugin/inspector/**", "!**/demo/**", "!**/examples/**", "!**/bench/**", "!**/cmd/stagecraft-editor/**"]
          deny:
            - pkg: github.com/hajimehoshi/ebiten
              desc: a game server must link none of Ebitengine
        worldless:
          files: ["**/flow/**", "**/cinematics/**", "**/physics/**", "**/stage/**", "**/internal/**", "**/plugin/*/**", "!**/plugin/stagetest/**", "!**/demo/**", "!**/cmd/stagecraft-editor/**", "!$test"]
          deny:
            - pkg: github.com/mlange-42/arche
              desc: only components, systems and plugin know arche
            - pkg: github.com/jakecoffman/cp
              desc: only cpspace and plugin know cp
        inward:
          files: ["**/flow/**", "**/cinematics/**", "**/components/**", "**/internal/**", "!**/plugin/**", "!**/demo/**", "!**/examples/**", "!**/cmd/stagecraft-editor/**", "!$test"]
          deny:
            - pkg: github.com/stagecraft/stagecraft/plugin
              desc: imports run from plugin to systems to stage to internal
            - pkg: github.com/stagecraft/stagecraft/systems
              desc: imports run from plugin to systems to stage to internal
        data:
          files: ["**/flow/**", "**/cinematics/**", "**/components/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/stagecraft/stagecraft/internal/exact
          deny:
            - pkg: github.com/stagecraft/stagecraft/internal
              desc: public data does not depend on the engine
