import type { PinnedFile } from '../../core/pack.ts';

/** The packages that Python has besides its standard library. A test holds Pyodide's pins to its lock file. */

export interface PythonPackage {
  /** The name that is imported. */
  name: string;
  /** Its own wheel, and then those without which it does not work. */
  wheels: [PinnedFile, ...PinnedFile[]];
  /** A package that it imports by itself, but only for some of its work. */
  brings?: string;
}

function fromPyodide(name: string, sha256: string): PinnedFile {
  return { name, url: `https://cdn.jsdelivr.net/pyodide/v314.0.8/full/${name}`, sha256 };
}

function fromPyPi(folder: string, name: string, sha256: string): PinnedFile {
  return { name, url: `https://files.pythonhosted.org/packages/${folder}/${name}`, sha256 };
}

const NUMPY = fromPyodide(
  'numpy-2.4.6-cp314-cp314-pyemscripten_2026_0_wasm32.whl',
  'a292c1f5d7d8a2208cd5e94fc467604c131cabcd2fc14fed6eefde121e7fabdf',
);

export const PACKAGES: PythonPackage[] = [
  { name: 'numpy', wheels: [NUMPY] },
  {
    name: 'pandas',
    brings: 'openpyxl',
    wheels: [
      fromPyodide(
        'pandas-3.0.2-cp314-cp314-pyemscripten_2026_0_wasm32.whl',
        '45ff57772cc2f366a8582c7d3097cc4e6676342ecd5a3c08184a43462d5a02ae',
      ),
      NUMPY,
      fromPyodide(
        'python_dateutil-2.9.0.post0-py2.py3-none-any.whl',
        '9b13365edf9c188f570baf9c540bbb3029ada2a2dacb9694b3659941693ee9e5',
      ),
      fromPyodide(
        'six-1.17.0-py2.py3-none-any.whl',
        '228c50f73aa7addf2c2ccf2979c256802a59ab69cad8152b31b9443cc8140f42',
      ),
      fromPyodide(
        'pytz-2026.1.post1-py2.py3-none-any.whl',
        'b8249d6450146e0b61e6d710dc02ebb35a904796c4c2f97fe87d4ac5872db36a',
      ),
      fromPyodide(
        'tzdata-2025.3-py2.py3-none-any.whl',
        '9ce669f4f075843c7ff6a3f3dc306ebafa504717ec7beb6aa2233693722ddcfc',
      ),
    ],
  },
  {
    name: 'openpyxl',
    wheels: [
      fromPyPi(
        'c0/da/977ded879c29cbd04de313843e76868e6e13408a94ed6b987245dc7c8506',
        'openpyxl-3.1.5-py2.py3-none-any.whl',
        '5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2',
      ),
      fromPyPi(
        'c1/8b/5fe2cc11fee489817272089c4203e679c63b570a5aaeb18d852ae3cbba6a',
        'et_xmlfile-2.0.0-py3-none-any.whl',
        '7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa',
      ),
    ],
  },
];

export const WHEELS = [...new Set(PACKAGES.flatMap(({ wheels }) => wheels))];
