// The entry point of dist/lowpoly-earth.min.js: the Earth data, then the element.
import './earth.ts';
import './element.ts';
