interface Place {
  /** Which site it is on, if there are several. */
  site?: string;
  page: string;
  /** Which message, thread or order the page is about. */
  key: string;
}

/** Where the visitor is. A sandbox has no history of its own, so routes are kept in memory. */
class Visit {
  #places = $state.raw<Place[]>([{ page: '', key: '' }]);
  /** What the site says about the last thing done. */
  notice = $state('');

  get place(): Place {
    return this.#places.at(-1) as Place;
  }

  get route(): string {
    const parts = [this.place.site, this.place.page, this.place.key.toLowerCase().replace(/\W+/g, '-')];
    return `/${parts.filter(Boolean).join('/')}`;
  }

  restart(): void {
    this.#places = [{ page: '', key: '' }];
    this.notice = '';
  }

  go(page: string, key = '', notice = ''): void {
    const stays = page === this.place.page && key === this.place.key;
    if (!stays) this.#places = [...this.#places, { ...this.place, page, key }];
    this.notice = notice;
  }

  enter(site: string): void {
    this.#places = [...this.#places, { site, page: '', key: '' }];
    this.notice = '';
  }

  back(notice = ''): boolean {
    if (this.#places.length === 1) return false;
    this.#places = this.#places.slice(0, -1);
    this.notice = notice;
    return true;
  }
}

export const visit = new Visit();

export function reactive<T extends object>(value: T): T {
  const proxy = $state(value);
  return proxy;
}
