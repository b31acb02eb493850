//! Small scenes made from a seed, each with one question whose answer the simulation gives.
