# ppilab bench run docs/papers/svcc.yaml -o svcc/
# docs/papers.md describes the data, and says which file is which table or figure.
title: "Wang, Zhang, Zhou and Liu (2022): supervised prediction of complexes"

datasets:
  - name: dip
    network: ${PPILAB_DATA}/yeast/dip17k.tsv
    known: ${PPILAB_DATA}/yeast/complexes.txt
    go: ${PPILAB_DATA}/yeast/go.tsv.gz
    ontology: ${PPILAB_DATA}/go/go-basic.obo.gz
  - name: hprd
    network: ${PPILAB_DATA}/human/hprd9.tsv
    known: ${PPILAB_DATA}/human/complexes.txt
    go: ${PPILAB_DATA}/human/go.gaf.gz
    ontology: ${PPILAB_DATA}/go/go-basic.obo.gz

# The plugins' defaults are the paper's Tables 1, 4 and 5. The first method of each
# experiment is plain svcc, which is the baseline and runs once for all four.
complexes:
  - name: Table 3
    protocols: [paper]
    methods:
      - svcc
      - {name: svcc only, use: svcc, set: {embedder: none, classifier: none}}
      - mcode
      - coach
      - cmc
      - clusterone
      - gane
      - ewca
      - slpc

  - name: Figs. 3-4
    protocols: [paper]
    methods:
      - use: svcc
        grid:
          classifier: [rf, naive-bayes, logistic, knn, xgboost, adaboost, gbdt-paper]

  - name: Figs. 5-6
    protocols: [paper]
    methods:
      - use: svcc
        grid:
          embedder: [node2vec, deepwalk, hope, line, sdne]

  - name: Table 6
    protocols: [paper]
    methods:
      - use: svcc
        grid:
          scorer_classes: [2, 3]
          classifier_classes: [2, 3]
