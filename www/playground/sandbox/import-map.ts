// A classic script that maps the package's specifiers to an inlined copy of it. A module from
// another origin would need CORS headers, which a static host may not send.
import librarySource from 'bundle:../editor/frame/library.ts';

const url = URL.createObjectURL(new Blob([librarySource], { type: 'text/javascript' }));
const imports = {
  'lowpoly-sphere': url,
  'lowpoly-sphere/element': url,
  'lowpoly-sphere/earth': url,
};

const script = document.createElement('script');
script.type = 'importmap';
script.textContent = JSON.stringify({ imports });
document.head.append(script);
