//! The checks behind the fuzz targets.
