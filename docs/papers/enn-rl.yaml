# ppilab bench run docs/papers/enn-rl.yaml -o enn-rl/
# docs/papers.md describes the data, and says which file is which table or figure.
title: "Huang, Liao and Wu (2018): completing a sparse and disconnected network"

datasets:
  - name: dip
    network: ${PPILAB_DATA}/yeast/dip2014.tsv
    blast: ${PPILAB_DATA}/yeast/blast.m8.gz
    expression: ${PPILAB_DATA}/yeast/expression.tsv.gz
    domains: ${PPILAB_DATA}/yeast/pfam.tsv
  - name: hprd
    network: ${PPILAB_DATA}/human/hprd9.tsv

links:
  - name: Tables 2-3, Figs. 3-5
    datasets: [dip]
    splits: [sparse:0.25, sparse:0.125]
    repeats: 10
    baseline: adj-rl
    methods: [enn-rl, adj-rl]

  - name: Tables 4-5, Figs. 6-8
    datasets: [hprd]
    splits: [sparse:0.25, sparse:0.125]
    repeats: 10
    baseline: adj-rl
    methods: [enn-rl, adj-rl]

  - name: Figs. 9-10
    datasets: [dip]
    splits: [sparse:0.25, sparse:0.125]
    repeats: 1
    baseline: enn-rl
    methods: [enn-rl, ennlp-rl, wolp-rl, abcdep-rl, ew-rl, adj-rl]
