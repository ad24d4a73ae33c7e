package plugins

// embedders holds the embedders and what turns their vectors into link scores.
var embedders = family{}
