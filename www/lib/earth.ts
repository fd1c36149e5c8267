// Importing this gives every sphere, on this page or server, the data that the Earth needs.
import base64 from '#earth-base64';
import { installEarthData } from './wasm/earth-data.ts';
import { unpackBytes } from './wasm/loader.ts';

installEarthData(unpackBytes(base64));
