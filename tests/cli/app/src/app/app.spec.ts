import { TestBed } from '@angular/core/testing';
import { Counter } from './counter';

describe('Counter', () => {
  it('counts', async () => {
    await TestBed.compileComponents();
    const fixture = TestBed.createComponent(Counter);
    await fixture.whenStable();
    fixture.nativeElement.querySelector('button').click();
    await fixture.whenStable();
    expect(fixture.nativeElement.textContent).toContain('Count 1');
  });

  it('can be overridden', async () => {
    TestBed.overrideComponent(Counter, { set: { template: 'Other {{ count() }}' } });
    await TestBed.compileComponents();
    const fixture = TestBed.createComponent(Counter);
    await fixture.whenStable();
    expect(fixture.nativeElement.textContent).toBe('Other 0');
  });
});
