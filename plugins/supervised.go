package plugins

// supervised holds the complex predictors that learn from known complexes.
var supervised = family{}
