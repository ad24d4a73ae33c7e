version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocognit:
      min-complexity: 30
    # Each folder's rule lists all of this module that it may import.
    depguard:
      rules:
        interfaces:
          files: ["**/interfaces/**", "!$test"]
          list-mode: strict
          allow: [$gostd, gonum.org/v1/gonum]
        arrowio:
          files: ["**/arrowio/**", "!$test"]
          list-mode: lax
          allow: [github.com/ppilab/ppilab/interfaces]
          deny:
            - pkg: github.com/ppilab/ppilab
              desc: arrowio imports only interfaces
        framework:
          files: ["**/framework/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ppilab/ppilab/interfaces
            - github.com/ppilab/ppilab/arrowio
            - github.com/ppilab/ppilab/framework
          deny:
            - pkg: github.com/ppilab/ppilab
              desc: the framework knows no method
        leaves:
          files: ["**/framework/evaluate/split/**", "**/framework/evaluate/metrics/**", "**/framework/predict/rank/**", "**/framework/predict/pace/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ppilab/ppilab/interfaces
            - github.com/ppilab/ppilab/framework/evaluate/metrics
            - github.com/ppilab/ppilab/framework/predict/pace
          deny:
            - pkg: github.com/ppilab/ppilab
              desc: plugins import split, metrics and rank, so these stay leaves
        plugins:
          files: ["**/plugins/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ppilab/ppilab/interfaces
            - github.com/ppilab/ppilab/arrowio
            - github.com/ppilab/ppilab/plugins
            - github.com/ppilab/ppilab/framework/evaluate/split
            - github.com/ppilab/ppilab/framework/evaluate/metrics
            - github.com/ppilab/ppilab/framework/predict/rank
          deny:
            - pkg: github.com/ppilab/ppilab
              desc: a built-in plugin can do nothing that an outside plugin cannot
  exclusions:
    generated: strict
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
