title: Written by 0.1.0
datasets:
  - {name: made-up, network: network.tsv, known: known.txt, test: later.tsv}
links:
  - name: hidden
    splits: [random:0.2]
    repeats: 2
    baseline: paths
    methods: [stack, {name: paths, use: l3}]
  - {name: later, methods: [degree]}
complexes:
  methods: [{use: mcl, grid: {inflation: [2, 3]}}]
