/** The terrain types. A height is from -1 to 1, with the sea's surface at 0. */
export const TERRAINS = [
  { name: 'Sea', color: '#2a7be0', height: 0, label: '' },
  { name: 'Reef', color: '#4fc3ee', height: 0, label: '' },
  { name: 'Sand', color: '#f7dfa0', height: 0.14, label: '' },
  { name: 'Grass', color: '#93d05f', height: 0.36, label: '1' },
  { name: 'Forest', color: '#2a9c62', height: 0.64, label: '2' },
  { name: 'Peak', color: '#d9d6ea', height: 1, label: '3' },
];

/** The initial islands. `summit` indexes TERRAINS; each ring of tiles around it is one lower. */
export const ISLANDS = [
  { latitude: 46, longitude: -38, summit: 5 },
  { latitude: 2, longitude: 34, summit: 4 },
  { latitude: -18, longitude: -30, summit: 3 },
  { latitude: 48, longitude: 74, summit: 4 },
  { latitude: 4, longitude: -112, summit: 5 },
  { latitude: -30, longitude: 140, summit: 5 },
  { latitude: 50, longitude: 180, summit: 3 },
];
