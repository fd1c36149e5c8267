//! Presets: named sets of defaults.

use crate::keyword::keyword_enum;

keyword_enum! {
    /// A named set of defaults; see [`Options::from_preset`](super::Options::from_preset).
    Preset for "preset" {
        /// Faceted continents and seas under a blue atmosphere.
        Planet = "planet",
        /// A planet whose land rises in level steps.
        Terraced = "terraced",
        /// Dark basalt over glowing magma.
        Lava = "lava",
        /// Glaciers on a deep cold sea.
        Ice = "ice",
        /// Sandstone mesas and oases.
        Desert = "desert",
        /// Grey highlands and dark plains.
        Moon = "moon",
        /// A cut stone with glinting facets.
        Gem = "gem",
        /// A glossy glowing ball.
        Orb = "orb",
        /// The Earth, with raised continents and contour-cut coasts. It needs the `earth` feature.
        Earth = "earth",
        /// The Earth as glowing hexagons, for a dark page. It needs the `earth` feature.
        EarthHex = "earth-hex",
        /// The Earth as dark hexagons on white, for a light page. It needs the `earth` feature.
        EarthHexLight = "earth-hex-light",
    }
}

impl Preset {
    /// Returns the preset's values as `name=value` pairs, separated by whitespace. Later pairs
    /// override earlier ones.
    pub(super) fn get_declarations(self) -> [&'static str; 2] {
        match self {
            Self::Planet => [PLANET_BASE, PLANET],
            Self::Terraced => [PLANET_BASE, TERRACED],
            Self::Lava => [PLANET_BASE, LAVA],
            Self::Ice => [PLANET_BASE, ICE],
            Self::Desert => [PLANET_BASE, DESERT],
            Self::Moon => [PLANET_BASE, MOON],
            Self::Gem => ["", GEM],
            Self::Orb => ["", ORB],
            Self::Earth => [EARTH_BASE, EARTH],
            Self::EarthHex => [EARTH_BASE, EARTH_HEX],
            Self::EarthHexLight => [EARTH_BASE, EARTH_HEX_LIGHT],
        }
    }
}

/// What the planets share: warm light from the upper left, and violet shadows instead of grey ones.
const PLANET_BASE: &str = "
    pattern=height contours=true jitter=.7 pitch=16 lightAzimuth=-38 lightElevation=30
    lightDistance=20 wrap=.2 ambient=.85 ambientColor=#665cb8 diffuse=.74 diffuseColor=#fff6d0
    rimLight=.6 atmosphere=.26 atmosphereColor=#58b4ff colorVariation=.17 spin=10";

// In a planet's palette the first third is the sea, deepest first, and the rest is the land.

const PLANET: &str = "
    frequency=12 relief=.16 seaLevel=.54 noiseScale=.9 ambientColor=#5c64b8
    palette=#1a63dc,#1f7cec,#27a0f6,#58dcf4,#ffe28e,#a8e455,#6cd252,#3cb85c,#27986a,#b8a8b8,#f4f8ff,#fff";

/// A distant camera shows more of the walls.
const TERRACED: &str = "
    frequency=13 relief=.18 terraces=10 seaLevel=.5 colorVariation=.11 cameraDistance=10
    ambientColor=#5470b8 diffuseColor=#ffecc8
    palette=#1a6ce0,#1c8cf0,#26b6f4,#6ceee8,#ffdc8a,#b0ec58,#74dc58,#40c464,#20a47c,#e8a468,#f8e8dc,#fff";

/// Strong ambient light keeps the magma glowing on the night side.
const LAVA: &str = "
    frequency=11 relief=.16 seaLevel=.44 noiseScale=.8 ambient=1 ambientColor=#d8a098 diffuse=.7
    diffuseColor=#c8d0ff wrap=0 atmosphereColor=#ff5a1f rimLight=.6 colorVariation=.22
    palette=#fff07a,#ffc830,#ff9018,#ff4e14,#8c1e24,#40222e,#2e2230,#3c2c40,#4c3c52,#605068,#7c6c84,#a090a4";

/// The blue ambient and the amber diffuse light add up to white, so only the shadows are tinted.
const ICE: &str = "
    frequency=10 relief=.18 seaLevel=.48 ambient=1 ambientColor=#4c84d8 diffuse=.76
    diffuseColor=#ffb85c atmosphereColor=#70e0ff colorVariation=.1
    palette=#0e3c94,#125cb8,#1c98dc,#60e4f4,#c4f6ff,#fff,#fff,#e0f4ff,#c0e8ff,#e8f6ff,#fff,#fff";

const DESERT: &str = "
    frequency=11 relief=.15 terraces=7 seaLevel=.14 noiseScale=1.2 cameraDistance=10 ambient=1
    ambientColor=#984c78 diffuse=.72 diffuseColor=#c0ffd0 atmosphereColor=#ff9850 colorVariation=.11
    palette=#0c98c0,#14c0cc,#68f0d8,#ffe090,#ffc870,#f8a050,#e87440,#c84c3c,#ffd0a0";

const MOON: &str = "
    frequency=10 relief=.07 seaLevel=.34 noiseScale=.7 atmosphere=.2 rimLight=.5
    atmosphereColor=#b8c8ffa0 ambientColor=#606890 diffuse=.7 diffuseColor=#fff8d8
    colorVariation=.12 palette=#949ab4,#a2a8be,#b2b6ca,#e4e4ec,#eae9ee,#f0eff0,#f6f4f2,#fcfaf6,#fff";

const GEM: &str = "
    frequency=2 color=#28f0dc colorVariation=.5 pitch=20 lightAzimuth=-34 lightElevation=36 wrap=.1
    ambient=1 ambientColor=#7040d8 diffuse=1 diffuseColor=#ffffa0 specular=1 shininess=7
    rimLight=.35 atmosphereColor=#fff edges=visible edgeColor=#ffffff70";

/// Magenta ambient and green diffuse light shift the hue across the ball.
const ORB: &str = "
    frequency=12 shading=smooth color=#80d8ff lightAzimuth=-38 lightElevation=40 wrap=.3 ambient=1
    ambientColor=#c018e0 diffuse=1 diffuseColor=#38f020 specular=.8 shininess=12 rimLight=1
    atmosphere=.34 atmosphereColor=#c080ff";

/// The shadows are lighter than a planet's, so that places on the night side stay legible.
const EARTH_BASE: &str = "
    terrain=earth pattern=height drag=object alt=Earth yaw=-10 pitch=22 spin=6 lightAzimuth=-38
    lightDistance=20 wrap=.3 ambient=.9 ambientColor=#6a74c0 diffuse=.68 diffuseColor=#fff2c0 rimLight=.6";

/// This frequency and seed place the vertices so that the straits of Dover and Gibraltar stay open
/// and Panama stays closed. All three are narrower than a face.
const EARTH: &str = "
    frequency=40 seed=258 contours=true jitter=.4 relief=.06 atmosphere=.18 atmosphereColor=#58b4ff
    colorVariation=.11";

const EARTH_HEX: &str = "
    shape=hexsphere frequency=48 faceInset=.2 color=#1c2480 palette=#98d0ff markerColor=#ff6b9d
    atmosphere=.22 atmosphereColor=#5c78ff colorVariation=.3";

const EARTH_HEX_LIGHT: &str = "
    shape=hexsphere frequency=48 faceInset=.2 color=#fff palette=#38426c markerColor=#1f66f0
    atmosphere=.12 atmosphereColor=#a8b8f0 colorVariation=.3 wrap=.6 ambient=1 ambientColor=#b4bcdc
    diffuse=.33 diffuseColor=#ffe8a0";
