{datasets: [{name: screen, network: screen.tsv}], links: {methods: [l3], repeats: 1}}
