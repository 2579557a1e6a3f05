//! terrain, miniatures and measurements as vector shapes
